/** What every function needs on AWS: DynamoDB, HTTP events, SnapStart, logs and metrics. */
@NullMarked
package waypost.lambda;

import org.jspecify.annotations.NullMarked;
