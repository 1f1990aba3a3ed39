package waypost.manage.abuse;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import waypost.core.campaign.Campaign;
import waypost.core.http.Hosts;
import waypost.core.link.Link;
import waypost.core.link.LinkContext;
import waypost.core.stop.Hold;
import waypost.core.stop.Listing;
import waypost.core.stop.Restrictions;
import waypost.core.stop.StopList;
import waypost.core.stop.StopListReader;
import waypost.management.abuse.BlockRepository;
import waypost.management.abuse.BlockTarget;

/** Finds every hold on a link, a campaign or a brand. The first is the one that viewers see; the rest outlast it. */
public final class HoldFinder {
    private final BlockRepository blocks;
    private final StopListReader stops;

    public HoldFinder(BlockRepository blocks, StopListReader stops) {
        this.blocks = blocks;
        this.stops = stops;
    }

    List<ActiveHold> on(LinkContext context) {
        Link link = context.link();
        Campaign campaign = context.campaign();
        return Stream.of(
                        withRecords(blocksOn(context)),
                        notice(link.restrictions(), BlockTarget.of(link)),
                        campaign == null
                                ? Stream.<ActiveHold>empty()
                                : notice(campaign.restrictions(), BlockTarget.of(campaign)))
                .flatMap(Function.identity())
                .toList();
    }

    List<ActiveHold> onBrand(String brandId) {
        return withRecords(stops.current().onBrand(brandId).stream()).toList();
    }

    /** The blocks that cover all of a host or a page: its own, and those on the hosts above it. */
    List<ActiveHold> on(Listing hostOrPage) {
        return withRecords(blocksOn(hostOrPage, stops.current())).toList();
    }

    /** In the order of {@link LinkContext#block}, and without a read. */
    static Stream<Hold> blocksOn(LinkContext context) {
        StopList list = context.stops();
        return Stream.of(
                        Stream.ofNullable(context.link().restrictions().block()),
                        Stream.ofNullable(context.campaign())
                                .flatMap(campaign -> Stream.ofNullable(
                                        campaign.restrictions().block())),
                        list.onBrand(context.link().brandId()).stream(),
                        context.destinations()
                                .flatMap(destination -> Listing.of(destination).stream())
                                .flatMap(page -> blocksOn(page, list)))
                .flatMap(Function.identity())
                .distinct();
    }

    private static Stream<Hold> blocksOn(Listing listing, StopList list) {
        Stream<Listing> hosts = Hosts.withParents(listing.host()).stream().map(Listing::ofText);
        Stream<Listing> pages =
                list.pages().getOrDefault(listing.host(), Map.of()).getOrDefault(listing.path(), List.of()).stream()
                        .filter(blocked -> blocked.coversPage(listing));
        return Stream.concat(hosts, pages).flatMap(blocked -> list.holdOn(blocked).stream());
    }

    /** A block that has no record was lifted after the stop list was copied. */
    private Stream<ActiveHold> withRecords(Stream<Hold> holds) {
        return holds.flatMap(hold -> blocks.find(hold.id()).stream())
                .map(block -> new ActiveHold(block.hold(), block.target(), block));
    }

    private static Stream<ActiveHold> notice(Restrictions restrictions, BlockTarget target) {
        return Optional.ofNullable(restrictions.suspicion()).map(hold -> new ActiveHold(hold, target, null)).stream();
    }
}
