package waypost.manage.report;

/** Who asks for a report. Each has an allowance of queries, so a brand's shared reports cannot use up its own people's. */
public enum Asker {
    BRAND,
    SHARED
}
