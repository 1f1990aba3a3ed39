package waypost.cli.terminal;

import java.time.Duration;

/** One line that is redrawn, on a terminal only. */
public final class ProgressBar implements AutoCloseable {
    private static final int CELLS = 24;
    private static final long REDRAW_NANOS = Duration.ofMillis(100).toNanos();
    private static final String SPINNER = "⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏";

    private final Terminal terminal;
    private String activity = "";
    private long startedAt;
    private long doneAtStart;
    private long drawnAt;
    private int frame;
    private boolean closed;

    public ProgressBar(Terminal terminal) {
        this.terminal = terminal;
    }

    /** For work of unknown length. */
    public synchronized void spin(String doing) {
        if (isDue(doing, 0)) {
            terminal.status(SPINNER.charAt(frame++ % SPINNER.length()) + " " + doing);
        }
    }

    public synchronized void show(String doing, long done, long total, String unit) {
        if (total <= 0) {
            spin(doing);
        } else if (isDue(doing, done)) {
            int filled = Math.clamp(CELLS * done / total, 0, CELLS);
            terminal.status("%s %s%s %s of %s %s%s"
                    .formatted(
                            doing,
                            "█".repeat(filled),
                            "░".repeat(CELLS - filled),
                            Text.number(done),
                            Text.number(total),
                            unit,
                            timeLeft(done, total)));
        }
    }

    public void showBytes(String doing, long done, long total) {
        show(doing, Math.ceilDiv(done, 1024), Math.ceilDiv(total, 1024), "KB");
    }

    private boolean isDue(String doing, long done) {
        long now = System.nanoTime();
        if (closed) {
            return false;
        } else if (!doing.equals(activity)) {
            activity = doing;
            startedAt = now;
            doneAtStart = done;
        } else if (now - drawnAt < REDRAW_NANOS) {
            return false;
        }
        drawnAt = now;
        return true;
    }

    private String timeLeft(long done, long total) {
        long elapsed = Duration.ofNanos(drawnAt - startedAt).toSeconds();
        if (elapsed < 2 || done <= doneAtStart || done >= total) {
            return "";
        }
        long seconds = Math.ceilDiv(elapsed * (total - done), done - doneAtStart);
        return ", " + (seconds < 120 ? seconds + " s" : seconds / 60 + " min") + " left";
    }

    @Override
    public synchronized void close() {
        closed = true;
        terminal.clearStatus();
    }
}
