<template>
  <form role="search" @submit.prevent="$emit('search', words)">
    <label for="words">Title or author</label>
    <input id="words" v-model="words" tabindex="1">
    <button type="submit">Search</button>
  </form>
</template>

<script setup>
import { ref } from "vue";

const words = ref("");
</script>
