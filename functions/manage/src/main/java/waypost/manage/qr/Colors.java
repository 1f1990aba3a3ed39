package waypost.manage.qr;

import java.util.Locale;
import java.util.Optional;
import java.util.function.DoubleUnaryOperator;
import waypost.core.http.Problem;

/** A QR code's two colours, as RGB, which a scanner can tell apart. */
record Colors(int dark, int light) {
    /** The least that WCAG allows graphics. */
    private static final double MIN_CONTRAST = 3;

    /** Of the range from black to white. Scanners see only grey, and need room for glare and cheap ink. */
    private static final double MIN_GREY_DIFFERENCE = 0.4;

    Colors {
        if (luminance(dark) > luminance(light)) {
            throw Problem.invalid(
                    "would_not_scan",
                    "color",
                    "many scanners cannot read a light code on a dark background; swap the two colours");
        }
        double contrast = (luminance(light) + 0.05) / (luminance(dark) + 0.05);
        if (contrast < MIN_CONTRAST || grey(light) - grey(dark) < MIN_GREY_DIFFERENCE) {
            throw Problem.invalid(
                    "would_not_scan",
                    "color",
                    "%s on %s has too little contrast to scan; use a darker colour or a lighter background"
                            .formatted(hex(dark), hex(light)));
        }
    }

    static Colors parse(Optional<String> color, Optional<String> background) {
        return new Colors(
                color.map(text -> rgb("color", text)).orElse(0x000000),
                background.map(text -> rgb("background", text)).orElse(0xffffff));
    }

    static String hex(int rgb) {
        return String.format(Locale.ROOT, "#%06x", rgb);
    }

    private static int rgb(String field, String text) {
        if (!text.matches("#?(\\p{XDigit}{3}){1,2}")) {
            throw Problem.invalid(field, "use a colour in hexadecimal, such as 1a237e or #1a237e");
        }
        String digits = text.replace("#", "");
        return Integer.parseInt(digits.length() == 3 ? digits.replaceAll("\\w", "$0$0") : digits, 16);
    }

    private static double luminance(int rgb) {
        return weigh(rgb, 0.2126, 0.0722, c -> c <= 0.04045 ? c / 12.92 : Math.pow((c + 0.055) / 1.055, 2.4));
    }

    private static double grey(int rgb) {
        return weigh(rgb, 0.299, 0.114, c -> c);
    }

    private static double weigh(int rgb, double red, double blue, DoubleUnaryOperator curve) {
        return red * curve.applyAsDouble((rgb >> 16 & 0xff) / 255.0)
                + (1 - red - blue) * curve.applyAsDouble((rgb >> 8 & 0xff) / 255.0)
                + blue * curve.applyAsDouble((rgb & 0xff) / 255.0);
    }
}
