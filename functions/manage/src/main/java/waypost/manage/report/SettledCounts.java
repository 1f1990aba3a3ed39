package waypost.manage.report;

/** A subject's rows over a range, and how far the close has come with them. */
record SettledCounts(RangeCounts rows, Finality finality) {
    /** Changes whenever the taps in the range may have. */
    String stamp() {
        return rows.clicks() + " " + rows.bots() + " " + finality.open().size();
    }
}
