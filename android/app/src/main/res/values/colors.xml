<?xml version="1.0" encoding="utf-8"?>
<resources>
    <color name="icon_background">#5524BC</color>
    <color name="splash_background">#341482</color>
</resources>
