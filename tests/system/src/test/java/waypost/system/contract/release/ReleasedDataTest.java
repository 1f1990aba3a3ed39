package waypost.system.contract.release;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import waypost.system.support.release.RecordedAnswer;
import waypost.system.support.release.ReleasedSystem;

/** This build reads what the release stored, and answers as the release did. The build runs it on both homes. */
class ReleasedDataTest {
    private static ReleasedSystem system;

    @BeforeAll
    static void open(@TempDir Path folder) throws IOException {
        system = new ReleasedSystem(folder);
    }

    @AfterAll
    static void close() {
        system.close();
    }

    @Test
    void linksKeepTheirFieldsHistoriesAndHolds() throws IOException {
        RecordedAnswer.assertRepeated(system, "links");
    }

    @Test
    void tapsLeadWhereTheyDid() throws IOException {
        RecordedAnswer.assertRepeated(system, "taps");
    }

    @Test
    void reportsGiveTheSameFigures() throws IOException {
        RecordedAnswer.assertRepeated(system, "reports");
    }

    @Test
    void listsHoldTheSameThingsAndReleasedCursorsWork() throws IOException {
        RecordedAnswer.assertRepeatedWithSpelledCodes(system, "lists");
    }

    @Test
    void jobsKeepTheirStatesAndFiles() throws IOException {
        RecordedAnswer.assertRepeated(system, "jobs");
    }

    @Test
    void keysBlocksFeedsAndQuotasStillRefuse() throws IOException {
        RecordedAnswer.assertRepeated(system, "refusals");
    }

    @Test
    void aRepeatedRequestGivesWhatTheReleaseMade() throws IOException {
        RecordedAnswer.assertRepeated(system, "repeats");
    }

    @Test
    void sqlGivesTheSameRows() throws IOException {
        RecordedAnswer.assertRepeated(system, "sql");
    }
}
