package waypost.clicks.log;

import java.util.List;

/** The data of a webhook's message about clicks. */
public record ClickBatch(List<FeedClick> clicks) {}
