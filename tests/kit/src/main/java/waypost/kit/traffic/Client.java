package waypost.kit.traffic;

/** Whoever sends a request. An empty text is an absent field. */
public record Client(String address, String agent, long asn, String country, String city, String referrer) {
    public static final String ANDROID_CHROME =
            "Mozilla/5.0 (Linux; Android 10; K) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/131.0.0.0 Mobile Safari/537.36";
    public static final String LINK_PREVIEW = "WhatsApp/2.24.21.79 A";

    /** A number set aside for documentation, so it is on no list of bots' networks. */
    public static final long CARRIER = 64_500;

    /** The same phone for the same number, at an address of its own. */
    public static Client phone(int number) {
        String address = "10." + (number >> 16 & 255) + "." + (number >> 8 & 255) + "." + (number & 255);
        return new Client(address, ANDROID_CHROME, CARRIER, "IN", "Pune", "");
    }

    public Client at(String newAddress) {
        return new Client(newAddress, agent, asn, country, city, referrer);
    }

    public Client using(String newAgent) {
        return new Client(address, newAgent, asn, country, city, referrer);
    }

    public Client onNetwork(long newAsn) {
        return new Client(address, agent, newAsn, country, city, referrer);
    }

    public Client in(String newCountry, String newCity) {
        return new Client(address, agent, asn, newCountry, newCity, referrer);
    }

    public Client referredBy(String page) {
        return new Client(address, agent, asn, country, city, page);
    }
}
