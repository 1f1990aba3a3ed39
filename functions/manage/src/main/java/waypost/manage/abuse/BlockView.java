package waypost.manage.abuse;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import java.time.Instant;
import org.jspecify.annotations.Nullable;
import waypost.block.Block;
import waypost.block.Evidence;
import waypost.block.Target;
import waypost.link.LinkKey;
import waypost.office.Office;
import waypost.shortlink.ShortUrls;
import waypost.tap.Situation;

/** A block as the API shows it. */
public record BlockView(
        String id,
        Target.Scope scope,

        @JsonPropertyDescription("A short URL, a campaign's or brand's id, or a host")
        String target,

        String reason,

        @JsonPropertyDescription("What screening found, if it placed the block") @Nullable
        Evidence evidence,

        @JsonPropertyDescription("'operator' or 'screening'")
        String createdBy,

        Instant createdAt) {

    static @Nullable BlockView covering(Situation situation, Office office) {
        return situation
                .block()
                .flatMap(hold -> office.blocks().find(hold.id()))
                .map(block -> of(block, office.shortUrls()))
                .orElse(null);
    }

    static BlockView of(Block block, ShortUrls shortUrls) {
        Target target = block.target();
        String shown =
                target.scope() == Target.Scope.LINK ? shortUrls.of(LinkKey.fromId(target.id()), null) : target.id();
        return new BlockView(
                block.id(), target.scope(), shown, block.reason(), block.evidence(), block.keyId(), block.createdAt());
    }
}
