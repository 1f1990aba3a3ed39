-- The 100 agents with the most taps that were not counted in the last 7 days, and why they were not.
SELECT bot AS reason, agent, count(*) AS taps, count(DISTINCT link_id) AS links, max(rules) AS rules
FROM taps
WHERE bot IS NOT NULL AND day >= CAST(CAST(current_date - INTERVAL '7' DAY AS date) AS varchar)
GROUP BY bot, agent
ORDER BY taps DESC, reason, agent
LIMIT 100
