/** The packaged redirect function beside a textbook one, under AWS's runtime client. */
@NullMarked
package waypost.bench.lambda;

import org.jspecify.annotations.NullMarked;
