package waypost.manage.search;

import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import waypost.core.domain.Domain;
import waypost.core.link.Code;
import waypost.core.link.Link;
import waypost.core.link.LinkKey;
import waypost.core.link.LinkLookup;
import waypost.core.storage.PageRequest;
import waypost.core.storage.Parallel;
import waypost.management.brand.Brand;
import waypost.management.campaign.CampaignRepository;
import waypost.management.domain.DomainRegistration;
import waypost.management.domain.DomainRepository;
import waypost.management.link.Codes;
import waypost.management.link.LinkRepository;
import waypost.management.url.ShortUrls;

/** Finds the links that a text names outright, by point reads. */
public final class LinkNames {
    private static final int MAX_DOMAINS = 1000;
    private static final int DOMAINS_AT_ONCE = 16;

    /** A shorter id, or one without a digit, may well be meant as a word. */
    private static final Pattern SURELY_AN_ID = Pattern.compile("(?=.*[0-9]).{6,255}");

    /** As many characters as a generated code, with a capital where no word has one. */
    private static final Pattern SURELY_A_CODE = Pattern.compile("(?=.+[A-Z])(?=.*[a-z0-9])[A-Za-z0-9]{7}");

    private final LinkRepository links;
    private final CampaignRepository campaigns;
    private final DomainRepository domains;
    private final ShortUrls shortUrls;

    public LinkNames(
            LinkRepository links, CampaignRepository campaigns, DomainRepository domains, ShortUrls shortUrls) {
        this.links = links;
        this.campaigns = campaigns;
        this.domains = domains;
        this.shortUrls = shortUrls;
    }

    /** The link with this short URL, or those with this code on the shared domain and the brand's own. */
    List<LinkKey> byCode(Brand brand, String text) {
        return keys(brand, byUrl(text).map(Stream::of).orElseGet(() -> onAnyDomain(brand, text)));
    }

    /** The links that a search's one word can only mean, if there are any. Nothing else then need be read. */
    List<LinkKey> meantBy(Brand brand, String word, Optional<String> campaignId) {
        if (campaignId.isPresent()) {
            return keys(brand, personalLink(brand, campaignId.get(), word).or(() -> byUrl(word)).stream());
        }
        Stream<Link> byCode = SURELY_A_CODE.matcher(word).matches()
                ? onAnyDomain(brand, word)
                // No alias on the shared domain is this short.
                : Code.parse(word)
                        .filter(_ -> word.length() == Codes.GENERATED_LENGTH)
                        .flatMap(code -> links.findByCode(Domain.SHARED, code))
                        .stream();
        Optional<Link> byId =
                SURELY_AN_ID.matcher(word).matches() ? links.findByExternalId(brand.id(), word) : Optional.empty();
        return keys(
                brand, Stream.of(byUrl(word).stream(), byCode, byId.stream()).flatMap(found -> found));
    }

    private Optional<Link> byUrl(String text) {
        return shortUrls
                .read(text)
                .filter(ShortUrls.Pasted::hasLikelyHost)
                .flatMap(links::findPasted)
                .map(LinkLookup.Match::link);
    }

    private Stream<Link> onAnyDomain(Brand brand, String text) {
        return Code.parse(text).stream().flatMap(code -> {
            List<Domain> places = Stream.concat(
                            Stream.of(Domain.SHARED),
                            domains.pageOfBrand(brand.id(), new PageRequest(MAX_DOMAINS, null)).items().stream()
                                    .map(DomainRegistration::domain))
                    .toList();
            return Parallel.map(places, DOMAINS_AT_ONCE, domain -> links.findByCode(domain, code)).stream()
                    .flatMap(Optional::stream);
        });
    }

    /** A job's codes are random, so a text that is one means that link alone, and millions need not be searched. */
    private Optional<Link> personalLink(Brand brand, String campaignId, String text) {
        return campaigns
                .find(brand, campaignId)
                .flatMap(campaign -> shortUrls.linkOrCode(text, campaign.domain()))
                .flatMap(links::find)
                .filter(link -> link.creation().jobId() != null
                        && campaignId.equals(link.settings().campaignId()));
    }

    private static List<LinkKey> keys(Brand brand, Stream<Link> found) {
        return found.filter(link -> link.brandId().equals(brand.id()))
                .map(Link::key)
                .distinct()
                .toList();
    }
}
