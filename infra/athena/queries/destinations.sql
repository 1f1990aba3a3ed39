-- The 100 destinations with the most clicks in the last 30 days, by where each link or its campaign led at the time.
SELECT clicks.brand_id, coalesce(link.destination, campaign.destination) AS destination,
  count(*) AS clicks,
  min(clicked_at) AS first_click,
  max(clicked_at) AS last_click
FROM clicks
JOIN link_history AS link ON link.link_id = clicks.link_id
  AND clicked_at >= link.changed_at AND clicked_at < coalesce(link.valid_until, TIMESTAMP '9999-01-01 00:00:00')
LEFT JOIN campaign_history AS campaign ON campaign.campaign_id = clicks.campaign_id
  AND clicked_at >= campaign.changed_at AND clicked_at < coalesce(campaign.valid_until, TIMESTAMP '9999-01-01 00:00:00')
WHERE day >= CAST(CAST(current_date - INTERVAL '30' DAY AS date) AS varchar)
GROUP BY 1, 2
ORDER BY 3 DESC, 1, 2
LIMIT 100
