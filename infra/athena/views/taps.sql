-- A brand that no snapshot has yet is given UTC's date.
SELECT request_id, clicked_at, distinct_taps.brand_id, campaign_id, job_id, link_id, method, status, bot, rules, timing_rules,
  visitor, asn, agent, device, os, browser, country, city, referrer, variant, is_final, day,
  channel, routing_rule, utm_source, utm_medium, utm_campaign, utm_term, utm_content,
  date_format(at_timezone(with_timezone(clicked_at, 'UTC'), coalesce(time_zone, 'UTC')), '%Y-%m-%d') AS local_date
FROM distinct_taps
LEFT JOIN brand_snapshots ON brand_snapshots.brand_id = distinct_taps.brand_id
