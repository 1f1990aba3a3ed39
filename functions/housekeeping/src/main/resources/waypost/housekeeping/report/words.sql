-- An imported link that was changed has two versions here. Either may make it a candidate, since the link itself is then read.
SELECT place
FROM (
  SELECT max(CASE WHEN job_id IS NULL THEN '1#' ELSE '0#' END || created_at || '#' || link_id) AS place
  FROM (
    SELECT link_id, job_id, campaign_id, created_at,
      replace(replace(lower(concat_ws(' ', ${origin}, nullif(domain, '~'), CASE WHEN domain = '~' THEN ${sharedHost} END, sender, code,
        destination, array_join(map_values(placeholder_values), ' '), title, array_join(tags, ' '), external_id)),
        'ß', 'ss'), '%c3%9f', 'ss') AS searched
    FROM (
      SELECT ${columns} FROM brand_links
      WHERE brand = ${brand} AND (job_id IS NULL OR campaign_id IS NULL OR array_join(tags, '') <> '' OR folder IS NOT NULL)
      UNION ALL
      SELECT ${columns} FROM (${imports}) AS imported
    ) AS versions
  ) AS texts
  WHERE ${matches}
  GROUP BY link_id
) AS found
WHERE place < ${after}
ORDER BY place DESC
LIMIT ${limit}
