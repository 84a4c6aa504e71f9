#!/bin/sh
# Rewrites the tables in this folder from npm and the system's time zone database.
set -eu
cd "$(dirname "$0")"
tmp=$(mktemp -d)
trap 'rm -r "$tmp"' EXIT

tar -xzf "$tmp/$(npm pack --silent --pack-destination "$tmp" crawler-user-agents)" -C "$tmp"
cp "$tmp/package/LICENSE" LICENSE.crawler-user-agents
node --input-type=commonjs - "$tmp/package" >crawlers.tsv <<'JS'
const dir = process.argv[2];
console.log(`# From crawler-user-agents ${require(dir + "/package.json").version} (MIT): pattern, tags.`);
for (const { pattern, tags = [] } of require(dir + "/crawler-user-agents.json")) console.log(`${pattern}\t${tags}`);
JS

# Browsers still report old names, such as Asia/Calcutta, which tzdata keeps as links.
# A link may lead abroad, to a zone with the same clock; those are set right by name.
zoneinfo=${TZDIR:-/usr/share/zoneinfo}
{
	echo "# From the IANA time zone database $(sed -n 's/^# version //p' "$zoneinfo/tzdata.zi") (public domain): zone, country."
	awk -v OFS='\t' '
		BEGIN {
			n = split("Africa/Asmera ER Africa/Timbuktu ML America/Coral_Harbour CA America/Virgin VI " \
				"Antarctica/South_Pole AQ Atlantic/Jan_Mayen SJ Pacific/Johnston UM " \
				"Pacific/Ponape FM Pacific/Truk FM Pacific/Yap FM", abroad, " ")
			for (i = 1; i < n; i += 2) { country[abroad[i]] = abroad[i + 1]; print abroad[i], abroad[i + 1] }
		}
		/^#/ { next }
		NR == FNR { country[$3] = $1; print $3, $1; next }
		$1 == "L" && $3 ~ /\// && $2 in country && !($3 in country) { print $3, country[$2] }
	' "$zoneinfo/zone.tab" "$zoneinfo/tzdata.zi" | LC_ALL=C sort
} >zones.tsv
