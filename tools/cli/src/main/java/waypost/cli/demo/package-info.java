/** A made-up brand with a week of taps, for a first look. */
@NullMarked
package waypost.cli.demo;

import org.jspecify.annotations.NullMarked;
