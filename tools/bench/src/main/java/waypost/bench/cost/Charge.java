package waypost.bench.cost;

/** A line of the AWS bill, at its list price in us-east-1 in US dollars, before free tiers and volume discounts. */
enum Charge {
    EDGE_REQUEST("CloudFront requests", 1.00e-6),
    EDGE_FUNCTION("CloudFront Function runs", 0.10e-6),
    LOG_LINE("real-time log lines", 0.01e-6),
    STREAM_PUT("Kinesis put units", 0.014e-6),
    API_REQUEST("API Gateway requests", 1.00e-6),
    INVOCATION("Lambda requests", 0.20e-6),
    GB_SECOND("Lambda GB-seconds (modelled)", 0.0000133334),
    LINK_READ("read units on `links`", 0.125e-6),
    OTHER_READ("read units on other tables", 0.125e-6),
    LINK_WRITE("write units on `links`", 0.625e-6),
    INDEX_WRITE("write units on indexes", 0.625e-6),
    OTHER_WRITE("write units on other tables", 0.625e-6),
    OBJECT_PUT("S3 writes and lists", 5e-6),
    OBJECT_GET("S3 reads", 0.4e-6),
    QUEUE_REQUEST("SQS requests", 0.40e-6);

    final String label;
    final double dollars;

    Charge(String label, double dollars) {
        this.label = label;
        this.dollars = dollars;
    }
}
