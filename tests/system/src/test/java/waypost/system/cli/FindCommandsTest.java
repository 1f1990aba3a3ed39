package waypost.system.cli;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import waypost.system.support.Waypost;
import waypost.system.support.cli.Shell;

class FindCommandsTest {
    private final Waypost waypost = Waypost.shared();
    private final Shell shell = Shell.of(waypost, waypost.newBrand().key());

    @Test
    void anOrdersLinkIsMadeOnceAndFoundAgain() {
        String create = "links create --external-id order-7 --tag sms --folder Orders --if-exists";
        String link = shell.ok(create, "return", "https://example.com/a").out().strip();

        assertThat(shell.ok(create, "return", "https://example.com/b").err()).contains("keeps its own destination");
        assertThat(shell.ok(create, "update", "https://example.com/b").out()).contains(link);
        assertThat(shell.ok("links list --sort clicks --code", link).out()).containsPattern("example.com/b +0");
        assertThat(shell.ok("links tags S").out()).contains("sms");
        assertThat(shell.ok("links folders --json").text("items/0/name")).isEqualTo("Orders");
        assertThat(shell.ok("links list --tag", " sms ", "--folder", "Orders ").out())
                .contains(link);
        assertThat(shell.ok("links list sms example").out()).contains(link);
        assertThat(shell.ok("links list sms absent").out()).doesNotContain(link);
        assertThat(shell.run("links list --external-id", "").expect(2).err()).contains("it is empty");
        assertThat(shell.ok("links list --external-id order-7").err()).isEmpty();
    }
}
