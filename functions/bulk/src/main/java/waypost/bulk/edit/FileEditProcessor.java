package waypost.bulk.edit;

import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import waypost.bulk.linkfile.FileDates;
import waypost.bulk.linkfile.LinkColumn;
import waypost.bulk.sheet.Sheet;
import waypost.bulk.step.Chunk;
import waypost.bulk.step.PlannedRow;
import waypost.bulk.step.RowProcessor;
import waypost.bulk.upload.UploadReader;
import waypost.bulk.upload.UploadService;
import waypost.management.job.Job;
import waypost.management.job.JobPlan;
import waypost.management.job.JobSpec;
import waypost.management.url.ShortUrls;

/** Applies an edited export. Rows that are as they were exported are left out as the file is read. */
public final class FileEditProcessor implements RowProcessor.Whole {
    private final UploadService uploads;
    private final EditChunks chunks;
    private final ShortUrls shortUrls;

    public FileEditProcessor(UploadService uploads, EditChunks chunks, ShortUrls shortUrls) {
        this.uploads = uploads;
        this.chunks = chunks;
        this.shortUrls = shortUrls;
    }

    @Override
    public JobPlan.Layout read(Job job, Consumer<PlannedRow> rows) {
        try (UploadReader upload = uploads.open(job)) {
            Sheet sheet = upload.sheet(FileEditPlanner::isHeader);
            Map<LinkColumn, Integer> positions = FileEditPlanner.locate(sheet.columns());
            FileDates dates = new FileDates(
                    upload.brand.timeZone(),
                    ((JobSpec.FileEdit) job.spec()).dateOrder(),
                    positions,
                    () -> upload.sheet(FileEditPlanner::isHeader));
            Optional.ofNullable(positions.get(LinkColumn.DESTINATION)).ifPresent(sheet::followLinks);
            FileEditPlanner planner = new FileEditPlanner(sheet.columns(), positions, dates, shortUrls);
            sheet.forEach(row -> planner.plan(row).ifPresent(rows));
            return planner.layout(sheet);
        }
    }

    @Override
    public Done run(Chunk chunk) {
        return chunks.run(chunk, _ -> true);
    }
}
