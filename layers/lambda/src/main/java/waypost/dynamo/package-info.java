/** The tables, on DynamoDB. */
@NullMarked
package waypost.dynamo;

import org.jspecify.annotations.NullMarked;
