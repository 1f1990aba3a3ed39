/** The interfaces of tables, buckets, queues, secrets and the warehouse. */
@NullMarked
package waypost.core.storage;

import org.jspecify.annotations.NullMarked;
