/** Reads the CloudFormation templates as a deployment would, so that tests can hold the product to them. */
@NullMarked
package waypost.rig.template;

import org.jspecify.annotations.NullMarked;
