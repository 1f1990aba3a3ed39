package waypost.manage.abuse;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import waypost.core.http.Problem;
import waypost.core.http.Reply;
import waypost.core.stop.Hold;
import waypost.management.abuse.Block;
import waypost.management.abuse.BlockTarget;
import waypost.management.access.Access;
import waypost.management.api.Call;
import waypost.management.api.Checks;
import waypost.management.api.Operation;
import waypost.management.api.Router;
import waypost.management.office.Office;
import waypost.management.url.HostNames;

/** The operator's takedowns. */
public final class BlockRoutes {
    private static final String BLOCKS = "/v1/admin/blocks";

    public record BlockRequest(
            BlockTarget.Scope scope,

            @JsonPropertyDescription("A short URL, a campaign's or brand's id, or a host, which covers its subdomains")
            String target,

            @JsonPropertyDescription("Viewers and the owner see this")
            String reason) {}

    private final Office office;

    private BlockRoutes(Office office) {
        this.office = office;
    }

    public static void addTo(Router router, Office office) {
        BlockRoutes routes = new BlockRoutes(office);
        router.add(
                Operation.post(BLOCKS, "createBlock", "Block a link, a campaign, a brand or a host", Access.OPERATOR)
                        .takes(BlockRequest.class)
                        .idempotent()
                        .gives(201, BlockView.class),
                routes::place);
        router.add(
                Operation.get(BLOCKS, "listBlocks", "List the blocks in force, newest first", Access.OPERATOR)
                        .lists(BlockView.class),
                call -> call.reply(office.tables()
                        .query(call.page(Block.all().reversed()))
                        .map(item -> BlockView.of(item.read(Block.class), office.shortUrls()))));
        router.add(Operation.delete(BLOCKS + "/{id}", "liftBlock", "Lift a block", Access.OPERATOR), call -> {
            Block block = office.blocks().find(call.id("block")).orElseThrow(() -> Problem.notFound("block"));
            office.blocks().lift(block, call.caller().keyId());
            office.screening().screenAfterLifting(block);
            return call.done();
        });
    }

    private Reply place(Call call) {
        BlockRequest request = call.body(BlockRequest.class);
        String reason = Checks.text("reason", request.reason(), Hold.MAX_REASON_LENGTH);
        BlockTarget target = target(request.scope(), request.target());
        Block block = new Block(
                call.newId("blk"),
                target,
                reason,
                null,
                call.caller().keyId(),
                office.clock().instant());
        office.blocks().place(block);
        return call.reply(BlockView.of(block, office.shortUrls()));
    }

    private BlockTarget target(BlockTarget.Scope scope, String text) {
        return switch (scope) {
            case LINK ->
                BlockTarget.of(office.links().findPasted("target", text).orElseThrow(() -> Problem.notFound("link")));
            case CAMPAIGN ->
                BlockTarget.of(office.campaigns().find(text).orElseThrow(() -> Problem.notFound("campaign")));
            case BRAND -> new BlockTarget(scope, office.brands().require(text).id());
            case HOST -> new BlockTarget(scope, HostNames.require("target", text));
        };
    }
}
