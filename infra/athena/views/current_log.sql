-- A batch counts until it is replaced, and a set of Parquet files from when it is published until it is replaced.
-- log_parts is read just once, so a query sees a set or the parts that it replaces, and never both.
SELECT request_id, at_ms, brand_id, campaign_id, job_id, link_id, method, status, bot, rules, network, visitor,
  asn, agent, device, os, browser, country, city, referrer, variant, shard, sequence, logged.day, source, logged.part,
  channel, routing_rule, utm_source, utm_medium, utm_campaign, utm_term, utm_content
FROM (
  SELECT request_id, at_ms, brand_id, campaign_id, job_id, link_id, method, status, bot, rules, network, visitor,
    asn, agent, device, os, browser, country, city, referrer, variant, shard, sequence, day, source,
    regexp_extract("$path", 'source=[^/]+/[^/]+$') AS part, false AS compacted,
    channel, routing_rule, utm_source, utm_medium, utm_campaign, utm_term, utm_content
  FROM log_batches
  UNION ALL
  SELECT request_id, at_ms, brand_id, campaign_id, job_id, link_id, method, status, bot, rules, network, visitor,
    asn, agent, device, os, browser, country, city, referrer, variant, shard, sequence, day, source, files, true,
    channel, routing_rule, utm_source, utm_medium, utm_campaign, utm_term, utm_content
  FROM compacted_log
) AS logged
LEFT JOIN (
  SELECT day, part, bool_or(replaced) AS replaced
  FROM log_parts
  GROUP BY day, part
) AS published ON published.day = logged.day AND published.part = logged.part
WHERE NOT coalesce(replaced, compacted)
