@NullMarked
package waypost.manage.domain;

import org.jspecify.annotations.NullMarked;
