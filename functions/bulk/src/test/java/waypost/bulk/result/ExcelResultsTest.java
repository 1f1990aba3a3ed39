package waypost.bulk.result;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import waypost.kit.MemoryBackend;
import waypost.kit.Programs;
import waypost.management.access.Grant;
import waypost.management.access.Role;
import waypost.management.audit.AuditLog;
import waypost.management.job.FileOptions;
import waypost.management.job.Job;
import waypost.management.job.JobControl;
import waypost.management.job.JobFiles;
import waypost.management.job.JobMessages;
import waypost.management.job.JobPlan;
import waypost.management.job.JobRepository;
import waypost.management.job.JobSpec;
import waypost.management.job.ResultFormat;
import waypost.management.job.ResultNotes;

/** What a spreadsheet makes of results. LibreOffice stands in for Excel. */
class ExcelResultsTest {
    private static final List<String> HEADER = List.of("name", "phone", "clicks", "first_click_at");
    private static final List<List<String>> ROWS = List.of(
            List.of("अनिल", "09876543210", "12", "2026-03-01T19:00:00Z"), List.of("1-2", "+91 98765 43211", "1", ""));
    private static final List<String> SHOWN = List.of(
            "name,phone,clicks,first_click_at,time_zone",
            "अनिल,09876543210,12,2026-03-02 00:30:00,Asia/Kolkata",
            "1-2,+91 98765 43211,1,,Asia/Kolkata");

    @TempDir
    Path folder;

    @Test
    void aWorkbookHasDatesAndNumbersAndNoFormula() throws IOException {
        write(ResultFormat.XLSX, HEADER, Stream.of(List.of("=1+1", "0987", "12", "2026-03-01T06:30:00Z")));

        try (ZipFile zip = new ZipFile(folder.resolve("result.xlsx").toFile())) {
            String sheet = new String(
                    zip.getInputStream(zip.getEntry("xl/worksheets/sheet1.xml")).readAllBytes(),
                    StandardCharsets.UTF_8);
            assertThat(sheet)
                    .contains("<t>=1+1</t>", "<t>0987</t>", "<v>12</v>", "<v>46082.5</v>")
                    .doesNotContain("<f>");
        }
    }

    @Test
    void aCellThatIsTooLongIsCutBetweenCharactersAndCounted() throws IOException {
        String longest = "x".repeat(CellText.MAX_CHARS);

        assertThat(write(ResultFormat.XLSX, List.of("a", "b"), Stream.of(List.of(longest, longest + "y")))
                        .cutCells())
                .isOne();
        assertThat(CellText.cut("x" + "😀".repeat(20_000)))
                .hasSize(CellText.MAX_CHARS - 1)
                .endsWith("😀…");
    }

    @Test
    void aWorkbookOfTooManyCellsIsRefusedWhereCsvIsNot() {
        JobPlan plan = new JobPlan(
                "folder", 2000, 10_000_000, 0, JobPlan.Layout.of(Collections.nCopies(9, "a"), null), List.of());

        ResultWriter.requireFits(job(ResultFormat.CSV), plan);
        assertThatThrownBy(() -> ResultWriter.requireFits(job(ResultFormat.XLSX), plan))
                .hasMessageContaining("Choose plain CSV");
    }

    @Test
    @Tag("heavy")
    void aSpreadsheetShowsEachValueAsItWas() throws Exception {
        write(ResultFormat.XLSX, HEADER, ROWS.stream());
        write(ResultFormat.EXCEL_CSV, HEADER, ROWS.stream());

        assertThat(Files.readAllLines(shown("result.xlsx").resolve("result-Sheet1.csv")))
                .isEqualTo(SHOWN);
        assertThat(Files.readAllLines(shown("result.csv").resolve("result-result.csv")))
                .isEqualTo(SHOWN);
    }

    @Test
    @Tag("heavy")
    void rowsPastExcelsLimitGoOnUnderTheHeaderOfASecondSheet() throws Exception {
        ResultNotes notes = write(
                ResultFormat.XLSX,
                List.of("id"),
                IntStream.rangeClosed(1, 1_048_577).mapToObj(row -> List.of("C" + row)));

        assertThat(notes.sheets()).isEqualTo(2);
        Path sheets = shown("result.xlsx");
        List<String> first = Files.readAllLines(sheets.resolve("result-Sheet1.csv"));
        assertThat(first.size()).isEqualTo(1_048_576);
        assertThat(first.getLast()).isEqualTo("C1048575,Asia/Kolkata");
        assertThat(Files.readAllLines(sheets.resolve("result-Sheet2.csv")))
                .containsExactly("id,time_zone", "C1048576,Asia/Kolkata", "C1048577,Asia/Kolkata");
    }

    private ResultNotes write(ResultFormat format, List<String> header, Stream<List<String>> rows) throws IOException {
        try (OutputStream out = Files.newOutputStream(folder.resolve("result" + format.extension()))) {
            ResultWriter writer = ResultWriter.open(job(format), ZoneId.of("Asia/Kolkata"), header, out);
            for (Iterator<List<String>> rest = rows.iterator(); rest.hasNext(); ) {
                writer.row(rest.next());
            }
            return writer.finish();
        }
    }

    private static Job job(ResultFormat format) {
        MemoryBackend home = new MemoryBackend();
        JobRepository jobs = new JobRepository(home.tables, new AuditLog(home.tables, home.clock));
        return new JobControl(jobs, new JobFiles(home.objects), new JobMessages(jobs, home.queues), home.clock)
                .create(
                        "job_1",
                        "brd_1",
                        "key",
                        Grant.of(Role.EDITOR),
                        new JobSpec.TapExport("cmp_1", null, true),
                        new FileOptions(null, format));
    }

    /** Gives a folder with each sheet as LibreOffice shows it. */
    private Path shown(String file) throws IOException, InterruptedException {
        assumeTrue(Programs.isInstalled("soffice"), "LibreOffice's soffice is not on the PATH");
        Path sheets = folder.resolve("shown");
        List<String> command = new ArrayList<>(List.of(
                "soffice",
                "--headless",
                "-env:UserInstallation=" + folder.resolve("profile").toUri()));
        if (file.endsWith(".csv")) {
            // Comma-separated UTF-8, in which dates and formulas are recognised, as Excel does.
            command.add("--infilter=CSV:44,34,76,1,,1033,false,true,false,false,false,0,true");
        }
        command.addAll(List.of(
                "--convert-to",
                "csv:Text - txt - csv (StarCalc):44,34,76,1,,1033,false,true,true,false,false,-1",
                "--outdir",
                sheets.toString(),
                folder.resolve(file).toString()));
        Path log = folder.resolve("soffice.log");
        Process office = new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        try {
            assertThat(office.waitFor(5, TimeUnit.MINUTES)).isTrue();
        } finally {
            office.descendants().forEach(ProcessHandle::destroy);
            office.destroy();
        }
        assertThat(sheets).as(Files.readString(log)).isNotEmptyDirectory();
        return sheets;
    }
}
