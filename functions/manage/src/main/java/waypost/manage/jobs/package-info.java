/** The routes of jobs, imports and exports. */
@NullMarked
package waypost.manage.jobs;

import org.jspecify.annotations.NullMarked;
