-- For campaigns of the last 90 days: links made, recipients who tapped, and the click-through rate.
WITH tapped AS (
  SELECT link_id, count(*) AS clicks
  FROM clicks
  WHERE day >= CAST(CAST(current_date - INTERVAL '90' DAY AS date) AS varchar)
  GROUP BY link_id
)
SELECT campaigns.name AS campaign, campaigns.campaign_id, campaigns.state,
  count(links.link_id) AS links,
  count(tapped.link_id) AS tapped,
  round(100e0 * count(tapped.link_id) / nullif(count(links.link_id), 0), 1) AS tapped_percent,
  coalesce(sum(tapped.clicks), 0) AS clicks
FROM campaigns
LEFT JOIN links ON links.campaign_id = campaigns.campaign_id
LEFT JOIN tapped ON tapped.link_id = links.link_id
WHERE campaigns.created_at >= current_date - INTERVAL '90' DAY
GROUP BY campaigns.name, campaigns.campaign_id, campaigns.state
ORDER BY clicks DESC, campaigns.campaign_id
