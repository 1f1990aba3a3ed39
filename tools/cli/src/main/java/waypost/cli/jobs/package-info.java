/** The commands for campaigns, and for the jobs that read and write files. */
@NullMarked
package waypost.cli.jobs;

import org.jspecify.annotations.NullMarked;
