-- For campaigns of the last 90 days: the recipients with each value of each segment, and how many tapped.
WITH tapped AS (
  SELECT DISTINCT link_id
  FROM clicks
  WHERE campaign_id IS NOT NULL AND day >= CAST(CAST(current_date - INTERVAL '90' DAY AS date) AS varchar)
)
SELECT campaigns.name AS campaign, campaigns.campaign_id, segment, element_at(links.segments, segment) AS segment_value,
  count(*) AS recipients,
  count(tapped.link_id) AS tapped,
  round(100e0 * count(tapped.link_id) / count(*), 1) AS tapped_percent
FROM campaigns
JOIN links ON links.campaign_id = campaigns.campaign_id
LEFT JOIN tapped ON tapped.link_id = links.link_id
CROSS JOIN UNNEST(map_keys(links.segments)) AS cuts (segment)
WHERE campaigns.created_at >= current_date - INTERVAL '90' DAY
GROUP BY 1, 2, 3, 4
ORDER BY 1, 2, 3, 4
