-- Recipients and their taps by send and variant, where segment is empty, and otherwise by a segment's value.
-- No manifest has a single link, so each that was tapped gives a row of its own.
WITH tapped AS (
  SELECT link_id, campaign_id, max(job_id) AS job_id, count(*) AS clicks
  FROM distinct_taps
  WHERE day BETWEEN ${firstDay} AND ${lastDay} AND at_ms >= ${fromMillis} AND at_ms < ${toMillis}
    AND brand_id = ${brand} AND bot IS NULL AND campaign_id IN (${sends})
  GROUP BY link_id, campaign_id
), made AS (
  SELECT link_id, campaign_id, variant, segments, first_link_id,
    CASE WHEN variant IS NULL AND destination IS NULL THEN reverse(split_part(coalesce(first_link_id, link_id), '/', 2)) || '--' END AS tail
  FROM (${manifests}) AS listed
), recipients AS (
  SELECT array_position(ARRAY[${sends}], coalesce(made.campaign_id, tapped.campaign_id)) AS send,
    coalesce(first_link_id, made.link_id, tapped.link_id) AS person,
    CASE WHEN made.link_id IS NULL THEN tapped.link_id END AS single_link,
    first_link_id IS NULL AS newcomer, variant, segments, clicks,
    strpos(${digits}, substr(tail, 1, 1)) + 62 * strpos(${digits}, substr(tail, 2, 1))
      + 3844 * strpos(${digits}, substr(tail, 3, 1)) AS draw
  FROM made
  FULL JOIN tapped ON tapped.link_id = made.link_id
  WHERE made.link_id IS NOT NULL OR tapped.job_id IS NULL
), alike AS (
  SELECT send, single_link, variant, share, segments,
    count(*) AS recipients, count(clicks) AS tapped, coalesce(sum(clicks), 0) AS clicks,
    count(*) FILTER (WHERE newcomer) AS newcomers, count(*) FILTER (WHERE send = first_tapped) AS added
  FROM (
    SELECT send, single_link, variant, newcomer, clicks, ${share} AS share,
      CASE WHEN send = ${own} THEN segments END AS segments,
      min(CASE WHEN clicks > 0 THEN send END) OVER (PARTITION BY person) AS first_tapped
    FROM recipients
  ) AS ranked
  GROUP BY send, single_link, variant, share, segments
)
SELECT send, single_link, segment,
  CASE WHEN segment = '' THEN variant ELSE element_at(segments, segment) END AS label,
  CASE WHEN segment = '' THEN share END AS share,
  sum(recipients) AS recipients, sum(tapped) AS tapped, sum(clicks) AS clicks,
  sum(newcomers) AS newcomers, sum(added) AS added
FROM alike
CROSS JOIN UNNEST(ARRAY[''] || coalesce(map_keys(segments), ARRAY[])) AS cuts (segment)
GROUP BY 1, 2, 3, 4, 5
