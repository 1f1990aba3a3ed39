-- For campaigns of the last 90 days that have had a split: each variant's recipients, and how many tapped.
WITH tapped AS (
  SELECT DISTINCT link_id
  FROM clicks
  WHERE campaign_id IS NOT NULL AND day >= CAST(CAST(current_date - INTERVAL '90' DAY AS date) AS varchar)
)
SELECT campaigns.name AS campaign, campaigns.campaign_id, links.variant,
  count(*) AS recipients,
  count(tapped.link_id) AS tapped,
  round(100e0 * count(tapped.link_id) / count(*), 1) AS tapped_percent
FROM campaigns
JOIN links ON links.campaign_id = campaigns.campaign_id
LEFT JOIN tapped ON tapped.link_id = links.link_id
WHERE campaigns.created_at >= current_date - INTERVAL '90' DAY AND links.variant IS NOT NULL
GROUP BY 1, 2, 3
ORDER BY 1, 2, 3
