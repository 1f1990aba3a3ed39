package waypost.system.support;

import waypost.core.storage.Secrets;

/** A platform on which a test can change the operator's secrets. */
public interface SecretEditor {
    void setSecret(Secrets.Name name, String value);
}
