package waypost.management.job;

/** A quick 64-bit hash of a text: FNV-1a, stirred as in SplitMix64. Stored filters depend on it, so it is fixed. */
public final class Fingerprint {
    private Fingerprint() {}

    public static long of(String text) {
        long hash = 0xcbf29ce484222325L;
        for (int i = 0; i < text.length(); i++) {
            hash = (hash ^ text.charAt(i)) * 0x100000001b3L;
        }
        hash = (hash ^ (hash >>> 30)) * 0xbf58476d1ce4e5b9L;
        hash = (hash ^ (hash >>> 27)) * 0x94d049bb133111ebL;
        return hash ^ (hash >>> 31);
    }
}
