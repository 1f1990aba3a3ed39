-- For campaigns of the last 90 days: how soon after the send time, or creation, recipients first tapped.
WITH first_clicks AS (
  SELECT campaign_id, link_id, min(clicked_at) AS first_at
  FROM clicks
  WHERE day >= CAST(CAST(current_date - INTERVAL '90' DAY AS date) AS varchar)
  GROUP BY campaign_id, link_id
), recent AS (
  SELECT campaign_id, name, coalesce(send_at, created_at) AS sent_at
  FROM campaigns
  WHERE campaigns.created_at >= current_date - INTERVAL '90' DAY
)
SELECT name AS campaign, campaign_id,
  count(*) AS tapped,
  count(*) FILTER (WHERE first_at < sent_at + INTERVAL '5' MINUTE) AS within_5_minutes,
  count(*) FILTER (WHERE first_at < sent_at + INTERVAL '1' HOUR) AS within_an_hour,
  count(*) FILTER (WHERE first_at < sent_at + INTERVAL '1' DAY) AS within_a_day
FROM first_clicks
JOIN recent USING (campaign_id)
GROUP BY name, campaign_id
ORDER BY tapped DESC, campaign_id
