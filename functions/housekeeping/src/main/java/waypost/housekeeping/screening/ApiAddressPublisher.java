package waypost.housekeeping.screening;

import java.util.Optional;
import waypost.core.domain.ApiAddress;
import waypost.core.storage.Item;
import waypost.core.storage.Tables;

/** Stores the API's address where redirect finds it, so that viewers' pages can link to the report form. */
public final class ApiAddressPublisher {
    public static final String TASK = "publish-api-address";

    private final Tables tables;
    private final Optional<ApiAddress> address;

    public ApiAddressPublisher(Tables tables, Optional<String> apiUrl) {
        this.tables = tables;
        this.address = apiUrl.map(ApiAddress::new);
    }

    public void run() {
        if (address.isPresent()
                && !address.equals(tables.get(ApiAddress.KEY).map(item -> item.read(ApiAddress.class)))) {
            tables.put(Item.of(ApiAddress.KEY, address.get()));
        }
    }
}
