/** AWS as a home: S3, SQS, Kinesis and Secrets Manager behind the storage interfaces. */
@NullMarked
package waypost.aws;

import org.jspecify.annotations.NullMarked;
