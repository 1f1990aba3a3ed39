/** What a campaign of 2 million rows costs. */
@NullMarked
package waypost.bench.bulk;

import org.jspecify.annotations.NullMarked;
