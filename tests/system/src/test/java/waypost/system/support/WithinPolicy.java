package waypost.system.support;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.junit.jupiter.api.extension.AfterAllCallback;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;
import waypost.rig.emulator.Permissions;
import waypost.rig.template.Deployment;

/** Fails a test during which a function made a call that its policy in the template does not allow. */
public final class WithinPolicy implements AfterEachCallback, AfterAllCallback {
    private static final Set<String> REFUSALS = new TreeSet<>();

    /** Holds an SDK client's calls to the policy that a function has in the default deployment. */
    public static Permissions of(String function) {
        return new Permissions(Deployment.byDefault().function(function), WithinPolicy::refuse);
    }

    static synchronized void refuse(String call) {
        REFUSALS.add(call);
    }

    @Override
    public void afterEach(ExtensionContext context) {
        assertThat(take()).as("calls that IAM would refuse").isEmpty();
    }

    @Override
    public void afterAll(ExtensionContext context) {
        afterEach(context);
    }

    private static synchronized List<String> take() {
        List<String> refused = List.copyOf(REFUSALS);
        REFUSALS.clear();
        return refused;
    }
}
