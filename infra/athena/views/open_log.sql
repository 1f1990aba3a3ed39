-- Each engine adds a condition on day, as Catalog.View describes.
SELECT request_id, at_ms, brand_id, campaign_id, job_id, link_id, method, status, bot, rules, network, visitor,
  asn, agent, device, os, browser, country, city, referrer, variant, day, source,
  channel, routing_rule, utm_source, utm_medium, utm_campaign, utm_term, utm_content
FROM current_log
