SELECT request_id, clicked_at, brand_id, campaign_id, job_id, link_id,
  visitor, asn, agent, device, os, browser, country, city, referrer, variant, is_final, day,
  channel, routing_rule, utm_source, utm_medium, utm_campaign, utm_term, utm_content, local_date
FROM taps
WHERE bot IS NULL
