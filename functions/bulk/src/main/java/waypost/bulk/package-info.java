/** The bulk function: it reads a job's input into chunks, runs them, and joins their results into one file. */
@NullMarked
package waypost.bulk;

import org.jspecify.annotations.NullMarked;
