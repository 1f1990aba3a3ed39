package waypost.bench.local;

/** The least that a Java program can do, as the reference for a start. */
public final class OneLine {
    private OneLine() {}

    public static void main(String[] arguments) {
        System.out.println("Started");
    }
}
