package waypost.manage.report;

/** The body of a 202: the warehouse is still working, so ask again at the same address. */
public record StillCounting(String detail) {}
