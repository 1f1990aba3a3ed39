package waypost.link;

/** One arm of a weighted split. Its name is what reports show. */
public record Variant(String name, int weight, Destination destination) {}
