-- The 100 links with the most clicks in the last 7 days.
WITH top AS (
  SELECT link_id, count(*) AS clicks, count(DISTINCT visitor) AS daily_visitors
  FROM clicks
  WHERE day >= CAST(CAST(current_date - INTERVAL '7' DAY AS date) AS varchar)
  GROUP BY link_id
  ORDER BY clicks DESC, link_id
  LIMIT 100
)
SELECT top.link_id, title, destination, state, clicks, daily_visitors
FROM links
RIGHT JOIN top ON top.link_id = links.link_id
ORDER BY clicks DESC, top.link_id
