<?xml version="1.0" encoding="utf-8"?>
<!-- The build copies the pictures from assets/baked/icon. -->
<adaptive-icon xmlns:android="http://schemas.android.com/apk/res/android">
    <background android:drawable="@color/icon_background" />
    <foreground android:drawable="@drawable/android_foreground" />
    <monochrome android:drawable="@drawable/android_monochrome" />
</adaptive-icon>
