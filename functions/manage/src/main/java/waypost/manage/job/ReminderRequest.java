package waypost.manage.job;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import java.time.Instant;
import org.jspecify.annotations.Nullable;
import waypost.management.job.FileOptions;
import waypost.management.job.ResultFormat;

/** A reminder has the settings of the campaign that it follows, apart from these. */
public record ReminderRequest(
        @JsonPropertyDescription("The first campaign's name and ': reminder', if absent") @Nullable
        String name,

        @JsonPropertyDescription("When you will send it. Its people are chosen now") @Nullable
        Instant sendAt,

        @JsonPropertyDescription(FileOptions.FORMAT_HELP) @Nullable
        ResultFormat resultFormat,

        @JsonPropertyDescription("The result's name; the reminder's, if absent") @Nullable
        String fileName) {}
