package waypost.manage.warehouse;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import java.net.URI;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import waypost.clicks.log.LogVersions;
import waypost.clicks.warehouse.DayRecord;
import waypost.clicks.warehouse.DayRepository;
import waypost.core.http.Problem;
import waypost.core.http.Reply;
import waypost.core.storage.Bucket;
import waypost.core.storage.ObjectStore;
import waypost.core.storage.Page;
import waypost.core.storage.Task;
import waypost.core.storage.Tokens;
import waypost.core.storage.Write;
import waypost.management.access.Access;
import waypost.management.api.Call;
import waypost.management.api.Operation;
import waypost.management.api.Router;
import waypost.management.audit.AuditLog;
import waypost.management.office.Office;

/** The operator follows the daily close, hastens or repeats it, and feeds it log files. */
final class DayRoutes {
    private static final String DAYS = "/v1/admin/days";
    private static final Duration UPLOAD_LIFETIME = Duration.ofHours(1);

    public record Replay(
            String id,

            @JsonPropertyDescription("PUT one CloudFront standard log file here: legacy or v2, gzipped or not")
            String uploadUrl,

            Instant uploadExpiresAt) {}

    private final Office office;
    private final DayRepository days;
    private final LogVersions logVersions;

    private DayRoutes(Office office) {
        this.office = office;
        this.days = new DayRepository(office.tables());
        this.logVersions = new LogVersions(office.tables(), office.clock());
    }

    static void addTo(Router router, Office office) {
        DayRoutes routes = new DayRoutes(office);
        router.add(
                Operation.get(DAYS, "listDays", "List UTC days and their closes, newest first", Access.OPERATOR)
                        .lists(DayView.class),
                routes::list);
        router.add(
                Operation.get(
                                DAYS + "/{day}",
                                "getDay",
                                "Read a day's state and reconciliation report",
                                Access.OPERATOR)
                        .gives(200, DayView.class),
                call -> routes.show(call, routes.days.get(day("day", call.path("day")))));
        router.add(
                Operation.post(
                                DAYS + "/{day}/close",
                                "closeDay",
                                "Close a day that has ended, without waiting for late lines",
                                Access.OPERATOR)
                        .gives(202, DayView.class),
                routes::close);
        router.add(
                Operation.post(
                                DAYS + "/{day}/recount",
                                "recountDay",
                                "Close a day again, under the current bot rules",
                                Access.OPERATOR)
                        .gives(202, DayView.class),
                call -> routes.queue(call, routes.endedDay(call), "day.recounted"));
        router.add(
                Operation.post(
                                "/v1/admin/replays",
                                "createReplay",
                                "Get an address that feeds a log file to the click log",
                                Access.OPERATOR)
                        .gives(201, Replay.class),
                routes::replay);
    }

    private Reply list(Call call) {
        int limit = call.limit();
        LocalDate before = call.query("cursor").map(text -> day("cursor", text)).orElse(LocalDate.MAX);
        List<DayView> rest = List.copyOf(
                DayView.all(office).headMap(before, false).descendingMap().values());
        return call.reply(
                rest.size() <= limit
                        ? new Page<>(rest, null)
                        : new Page<>(rest.subList(0, limit), rest.get(limit - 1).day()));
    }

    private Reply close(Call call) {
        DayRecord day = endedDay(call);
        return day.covers(logVersions.versionOf(day.day())) ? show(call, day) : queue(call, day, "day.closed");
    }

    private Reply queue(Call call, DayRecord day, String action) {
        DayRecord queued = days.change(
                day.day(),
                DayRecord::asQueued,
                write -> audit(call, action, day.day().toString(), List.of(write)));
        Task.of(DayRepository.CLOSE_TASK, Map.of()).sendTo(office.home().queues(), Duration.ZERO);
        return show(call, queued);
    }

    private Reply replay(Call call) {
        String id = Tokens.id("rpl");
        audit(call, "replay.created", id, List.of());
        URI url = office.home()
                .objects()
                .uploadUrl(Bucket.RAW_LOGS, ObjectStore.STANDARD_LOGS + "replay/" + id, UPLOAD_LIFETIME);
        return call.reply(
                new Replay(id, url.toString(), office.clock().instant().plus(UPLOAD_LIFETIME)));
    }

    private boolean audit(Call call, String action, String subject, List<Write> writes) {
        AuditLog audit = office.audit();
        return audit.commit(audit.entry(call.caller().keyId(), action, AuditLog.PLATFORM, subject, null, null), writes);
    }

    private Reply show(Call call, DayRecord day) {
        return call.reply(DayView.of(day, logVersions.versionOf(day.day())));
    }

    /** Final rows replace live ones, so closing a day that is still going would hide the rest of its clicks. */
    private DayRecord endedDay(Call call) {
        DayRecord day = days.get(day("day", call.path("day")));
        if (day.day().isBefore(DayRepository.FIRST_DAY)) {
            throw Problem.invalid("day", "the warehouse starts on " + DayRepository.FIRST_DAY);
        }
        if (office.clock().instant().isBefore(day.endsAt())) {
            throw Problem.conflict("day_not_over", "This UTC day can be closed once it ends, at " + day.endsAt() + ".");
        }
        return day;
    }

    private static LocalDate day(String field, String text) {
        try {
            if (text.length() == "2026-03-01".length()) {
                return LocalDate.parse(text);
            }
        } catch (DateTimeException e) {
            // Refused below, like a year of five digits.
        }
        throw Problem.invalid(field, "use a UTC day such as 2026-03-01");
    }
}
