/** Writes a job's result: as CSV for programs, as CSV for Excel, or as a workbook. */
@NullMarked
package waypost.bulk.result;

import org.jspecify.annotations.NullMarked;
