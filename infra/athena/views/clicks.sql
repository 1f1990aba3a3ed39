SELECT request_id, clicked_at, brand_id, campaign_id, job_id, link_id,
  visitor, asn, agent, device, os, browser, country, city, referrer, variant, is_final, day
FROM taps
WHERE bot IS NULL
