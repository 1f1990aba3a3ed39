-- Active links of the last 30 days that no person has tapped, with each one's row in its upload.
SELECT campaigns.name AS campaign, links.link_id, links.job_id, links.file_row, links.created_at
FROM links
LEFT JOIN campaigns ON campaigns.campaign_id = links.campaign_id
WHERE links.state = 'active'
  AND links.created_at >= current_date - INTERVAL '30' DAY
  AND NOT EXISTS (
    SELECT 1
    FROM clicks
    WHERE clicks.link_id = links.link_id
      AND day >= CAST(CAST(current_date - INTERVAL '30' DAY AS date) AS varchar)
  )
ORDER BY campaign, links.job_id, links.file_row, links.link_id
