package waypost.system.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static waypost.system.support.Uploads.column;
import static waypost.system.support.Uploads.customers;

import org.junit.jupiter.api.Test;
import waypost.system.support.BrandClient;
import waypost.system.support.Uploads;
import waypost.system.support.Waypost;
import waypost.system.support.cli.Shell;

class RemindCommandTest {
    private final Waypost waypost = Waypost.shared();
    private final BrandClient brand = waypost.newBrand();
    private final Uploads uploads = new Uploads(brand, waypost.anonymous());

    @Test
    void itSavesNewLinksForThoseWhoHaveNotTapped() {
        String first = uploads.result(uploads.run(uploads.campaign() + "/jobs", "{}", customers(3)));
        waypost.tap(column(first, "short_url").get(1));
        waypost.drain();

        var run = Shell.at(waypost.url().toString(), brand.key()).ok("campaigns remind Sale --send-at 2d --out -");

        assertThat(column(run.out(), "Customer ID")).containsExactly("C0", "C2");
        assertThat(run.err()).contains("Sale: reminder", "chosen now");
    }
}
