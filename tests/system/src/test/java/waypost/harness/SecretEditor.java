package waypost.harness;

import waypost.storage.Secrets;

/** A platform on which a test can change the operator's secrets. */
public interface SecretEditor {
    void setSecret(Secrets.Name name, String value);
}
