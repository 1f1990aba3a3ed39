package waypost.bulk.recipient;

/** How a text travels as SMS, by 3GPP TS 23.038 and 23.040. {@code length} is in septets, or in UTF-16 units. */
record SmsSize(boolean gsm, int length, int segments) {
    private static final String ONE_SEPTET_BEYOND_ASCII = "£¥èéùìòÇØøÅåΔΦΓΛΩΠΨΣΘΞÆæßÉ¤¡ÄÖÑÜ§¿äöñüà\n\r";
    private static final String TWO_SEPTETS = "^{}\\[~]|€\f";

    static SmsSize of(String text) {
        boolean gsm = text.chars().allMatch(SmsSize::isGsm);
        int wholeMessage = gsm ? 160 : 70;
        int eachPart = gsm ? 153 : 67;
        int length = 0;
        int parts = 1;
        int room = eachPart;
        for (int c : text.codePoints().toArray()) {
            int units = !gsm ? Character.charCount(c) : TWO_SEPTETS.indexOf(c) >= 0 ? 2 : 1;
            // A character of two units is never split between parts.
            if (units > room) {
                parts++;
                room = eachPart;
            }
            room -= units;
            length += units;
        }
        return new SmsSize(gsm, length, length <= wholeMessage ? 1 : parts);
    }

    static boolean isGsm(int c) {
        return (c >= ' ' && c <= '~' && c != '`')
                || ONE_SEPTET_BEYOND_ASCII.indexOf(c) >= 0
                || TWO_SEPTETS.indexOf(c) >= 0;
    }
}
