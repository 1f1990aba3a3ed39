/** The rest of AWS: S3, SQS, Secrets Manager, Athena, Kinesis and CloudFront. */
@NullMarked
package waypost.aws;

import org.jspecify.annotations.NullMarked;
