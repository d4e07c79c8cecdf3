<?xml version="1.0" encoding="utf-8"?>
<!-- Progress moves to a new phone; caches, the install id and the vendors' files do not. -->
<data-extraction-rules>
    <cloud-backup>
        <include domain="file" path="save.json" />
        <include domain="file" path="save.backup.json" />
    </cloud-backup>
    <device-transfer>
        <include domain="file" path="save.json" />
        <include domain="file" path="save.backup.json" />
    </device-transfer>
</data-extraction-rules>
